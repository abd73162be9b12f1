import { ConfidentialModel } from "../components/confidential-model";
import { publicAccess } from "../components/model-access";
import type { Query } from "./choices";
import { Explorer } from "./explorer";

export default async function ExplorePage({ searchParams }: { searchParams: Promise<Query> }) {
  const access = publicAccess();
  return access ? <Explorer access={access} query={await searchParams} /> : <ConfidentialModel />;
}
