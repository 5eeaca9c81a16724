/** The SCORM 1.2 calls, with what it takes for a value to reach Moodle for sure. */

interface Api {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

type Player = Window & { API: Api };

const PATIENCE = 10_000; // milliseconds

/** A window above this one, or above the one that opened it. */
function findPlayer(start: Window | null): Player | undefined {
  for (let place = start; place; place = place.parent === place ? null : place.parent) {
    try {
      if ("API" in place && "LMSInitialize" in (place.API as object)) return place as Player;
    } catch {
      continue; // it belongs to another site
    }
  }
}

export class Lms {
  #api: Api;

  private constructor(private player: Player) {
    this.#api = player.API;
  }

  static find(): Lms | undefined {
    const player = findPlayer(globalThis.window) ?? findPlayer(globalThis.top?.opener ?? null);
    return player && succeeds(() => player.API.LMSInitialize("")) ? new Lms(player) : undefined;
  }

  get(name: string): string {
    return String(this.#api.LMSGetValue(name) ?? "");
  }

  set(name: string, value: string): boolean {
    return succeeds(() => this.#api.LMSSetValue(name, value));
  }

  /** Some platforms cut a text that is too long, rather than refuse it. */
  setWhole(name: string, text: string): boolean {
    return this.set(name, text) && this.get(name) === text;
  }

  commit(): boolean {
    return succeeds(() => this.#api.LMSCommit(""));
  }

  finish(): void {
    succeeds(() => this.#api.LMSFinish(""));
  }

  /**
   * Moodle says that a commit has succeeded even when its server is out of reach. So the player's
   * window asks that server for a trifle, as this page may not. Any answer will do.
   */
  async isInReach(): Promise<boolean> {
    if (!navigator.onLine) return false;
    if (Object.is(this.player, globalThis)) return true;
    try {
      const signal = AbortSignal.timeout(PATIENCE);
      const request = { method: "HEAD", cache: "no-store", mode: "no-cors", signal } as const;
      await this.player.fetch("/favicon.ico", request);
      return true;
    } catch {
      return false;
    }
  }
}

function succeeds(call: () => string): boolean {
  try {
    return String(call()) === "true";
  } catch {
    return false;
  }
}
