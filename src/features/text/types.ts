/** Font files by family name. */
type Fonts<Url> = Readonly<Record<string, Url>>;

declare module "../../world/api/types/definition.ts" {
  interface BuiltInFields {
    /** Text drawn at the object's centre. */
    text: string;
    /** The height of `text` in world units. The default is 16. */
    textSize: number;
  }
  interface KindDefinition {
    /** The CSS font family of `text`. */
    font?: string;
  }
}

declare module "../../frame/options.ts" {
  interface DrawOptions {
    /** Font files by family name, for a kind's `font`. */
    fonts?: Fonts<string | URL>;
  }
  interface ScreenOptions {
    fonts?: Fonts<string>;
  }
}

declare module "../../render/scene.ts" {
  interface SceneObject {
    text: string;
  }
}

export {};
