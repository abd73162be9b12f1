import { respond } from "../problem/problems";
import { services } from "../services";

export async function GET(request: Request): Promise<Response> {
  return respond(await services().launcher.complete(request));
}
