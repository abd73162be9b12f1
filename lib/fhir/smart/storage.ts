/**
 * What launches keep between requests, shared by every instance of the app. Keys and values are
 * secrets. Times are milliseconds since the epoch, and an expired entry is as good as absent.
 */
export type LaunchStorage = {
  readonly launches: {
    create(state: string, value: string, expiresAt: number): Promise<void>;
    /** Reads and deletes in one step: of two callers, one gets null. */
    take(state: string): Promise<string | null>;
  };
  readonly sessions: {
    create(
      handle: string,
      value: string,
      expiresAt: number,
      held: { browser: string; owner: string },
    ): Promise<void>;
    /** Deletes the sessions in one or more browsers, and gives their values. */
    takeFrom(browsers: readonly string[], exceptOwner?: string): Promise<string[]>;
    read(handle: string): Promise<{ value: string; revision: number } | null>;
    extend(handle: string, expiresAt: number): Promise<void>;
    /** True for one caller per revision, until the lease runs out. */
    lease(handle: string, revision: number, until: number): Promise<boolean>;
    /** Writes the next revision and ends the lease. Does nothing if the session has moved on or ended. */
    replace(handle: string, revision: number, value: string): Promise<void>;
    remove(handle: string): Promise<void>;
  };
};
