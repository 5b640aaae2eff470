import type { OptionReaders } from "../../frame/options.ts";

export const textOptions: OptionReaders = {
  fonts: ({ fonts }, absolute) =>
    Object.fromEntries(Object.entries(fonts ?? {}).map(([family, url]) => [family, absolute(url)])),
};
