export interface Cause {
  /** A stable name, for `--json`. */
  cause: string;
  /** What is wrong, and the fix. */
  message: string;
}

/** A guess at what the sender really used, with what would be wrong if it is right. */
export interface Guess {
  bytes: Uint8Array;
  causes: Cause[];
}
