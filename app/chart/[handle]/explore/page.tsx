import { sessionAccess } from "../../../components/model-access";
import type { Query } from "../../../explore/choices";
import { Explorer } from "../../../explore/explorer";

interface Props {
  readonly params: Promise<{ handle: string }>;
  readonly searchParams: Promise<Query>;
}

export default async function SessionExplorePage({ params, searchParams }: Props) {
  return <Explorer access={await sessionAccess((await params).handle)} query={await searchParams} />;
}
