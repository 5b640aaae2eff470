/** Fetches and reads a file. An error names it. */
export function download<T>(url: string, read: (response: Response) => Promise<T>): Promise<T> {
  return naming(shorten(url), async () => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return read(response);
  });
}

export function shorten(url: string): string {
  return url.startsWith("data:") ? `${url.slice(0, 40)}...` : url;
}

/** Puts `what` in front of the message of any error from `work`. */
export function naming<T>(what: string, work: () => Promise<T>): Promise<T> {
  return work().catch((error: Error) => {
    throw new Error(`${what}: ${error.message}`);
  });
}
