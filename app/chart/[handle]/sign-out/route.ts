import { services } from "../../../services";

export async function POST(
  request: Request,
  { params }: { params: Promise<{ handle: string }> },
): Promise<Response> {
  return services().launcher.signOut((await params).handle, request);
}
