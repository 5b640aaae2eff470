/**
 * The first value of a field that will hold fractions, where that value is never read. V8 stores a field that begins as a
 * whole number in another way, and throws its compiled code away when the first fraction arrives.
 */
export const FLOAT: number = 0.5;
