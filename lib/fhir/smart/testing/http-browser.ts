/** A browser profile without the browser: it keeps cookies by origin and follows redirects, over real HTTP. */
export function httpBrowser() {
  const jars = new Map<string, Map<string, string>>();

  async function visit(url: string): Promise<{ url: string; status: number; html: string }> {
    const { origin } = new URL(url);
    const jar = jars.get(origin) ?? new Map<string, string>();
    jars.set(origin, jar);
    const response = await fetch(url, {
      redirect: "manual",
      headers: { cookie: [...jar.values()].join("; ") },
    });
    for (const cookie of response.headers.getSetCookie())
      jar.set(cookie.replace(/=.*/, ""), cookie.replace(/;.*/, ""));
    const html = await response.text();
    const location = response.headers.get("location");
    return location === null ? { url, status: response.status, html } : visit(new URL(location, url).href);
  }

  return {
    visit,
    /** Opens a chart in the demo EHR, and gives the launch URL in its frame. */
    async launchUrl(chartUrl: string): Promise<string> {
      const [, source] = /<iframe[^>]* src="([^"]+)"/.exec((await visit(chartUrl)).html) ?? [];
      if (source === undefined) throw new Error(`${chartUrl} frames no app.`);
      return source.replaceAll("&amp;", "&");
    },
  };
}
