import { services } from "../../services";

export const dynamic = "force-dynamic";

export async function GET(): Promise<Response> {
  return Response.json(await services().launcher.jwks());
}
