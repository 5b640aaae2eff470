// The values of `KeyboardEvent.code`: those of the UI Events standard, and those that Chromium and Firefox add.

type Letters<Text extends string> = Text extends `${infer First}${infer Rest}` ? First | Letters<Rest> : never;
type Choices<Text extends string, Found = never> = Text extends `${infer First}|${infer Rest}`
  ? Choices<Rest, Found | First>
  : Found | Text;

const SIDED = "Shift|Control|Alt|Meta|OS|Bracket";
/** These begin codes of which browsers keep adding more. */
const FAMILIES = "Numpad|Intl|Lang|Audio|Volume|Media|Browser|Launch|Mail|Brightness|Zoom|Keyboard|Display|Privacy";
const NAMED =
  "Space|Enter|Escape|Tab|Backspace|Delete|Insert|Home|End|PageUp|PageDown|CapsLock|ScrollLock|NumLock|Comma|Period|Slash|Backslash|Semicolon|Quote|Backquote|Minus|Equal|ContextMenu|Pause|PrintScreen|Convert|NonConvert|KanaMode|Hiragana|Katakana|HangulMode|Hanja|Fn|FnLock|Hyper|Super|Turbo|Power|Sleep|WakeUp|Suspend|Resume|Eject|Help|Abort|Again|Undo|Cut|Copy|Paste|Find|Open|Props|Select|SelectTask|ShowAllWindows|MicrophoneMuteToggle|Unidentified";

/** A key by its place on the keyboard, as `KeyboardEvent.code` names it. */
export type KeyCode =
  | `Key${Letters<"ABCDEFGHIJKLMNOPQRSTUVWXYZ">}`
  | `Digit${Letters<"0123456789">}`
  | `F${number}`
  | `Arrow${"Left" | "Right" | "Up" | "Down"}`
  | `${Choices<typeof SIDED>}${"Left" | "Right"}`
  | `${Choices<typeof FAMILIES>}${string}`
  | Choices<typeof NAMED>;

/** A key that the browser has no name for has the code "". */
const KEY_CODE = /* @__PURE__ */ new RegExp(
  `^(Key[A-Z]|Digit\\d|F\\d+|Arrow(Left|Right|Up|Down)|(${SIDED})(Left|Right)|(${FAMILIES})\\w+|${NAMED}|)$`,
);

/** The codes that this browser has given, which may be newer than the list. */
const given = /* @__PURE__ */ new Set<string>();

export function noteKeyCode(code: string): void {
  given.add(code);
}

export function isKeyCode(text: string): boolean {
  return KEY_CODE.test(text) || given.has(text);
}
