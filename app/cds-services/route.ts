import { cdsService } from "./service";

export function GET(request: Request): Promise<Response> {
  return cdsService().discover(request);
}
