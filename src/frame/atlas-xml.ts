// Runs on main, as workers have no XML parser.
import { JSON_URL, type ScreenOptions, type XmlFile } from "./options.ts";

/** Adds their contents to the atlases that are XML. It never rejects: the render task says what is wrong with a file. */
export async function readXmlAtlases(options: ScreenOptions): Promise<ScreenOptions> {
  await Promise.all(
    Object.values(options.sprites).map(async (sheet) => {
      if (sheet.atlas && !JSON_URL.test(sheet.atlas)) sheet.xml = await fetchXml(sheet.atlas);
    }),
  );
  return options;
}

/** Unlike `fetch` and `DOMParser`, this request heeds the encoding that the file declares. */
async function fetchXml(url: string): Promise<XmlFile | undefined> {
  const request = new XMLHttpRequest();
  request.open("GET", url);
  request.overrideMimeType("text/xml");
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send();
  });
  const root = request.status === 200 ? request.responseXML?.documentElement : undefined;
  if (!root) return undefined;
  const [attributes, ...parts] = [root, ...root.querySelectorAll("SubTexture")].map((element) =>
    Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
  );
  return { url: request.responseURL, root: root.localName, attributes, parts };
}
