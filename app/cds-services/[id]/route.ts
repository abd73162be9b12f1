import { cdsService } from "../service";

export async function POST(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  return cdsService().call(request, (await params).id);
}
