/** The calls of SCORM 1.2. */

const SERVER_TIMEOUT = 10_000; // milliseconds

interface Api {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
}

type Player = Window & { API: Api };

/** Return the first window, from this one upwards, that has the SCORM API. */
function findPlayer(start: Window | null): Player | undefined {
  for (let place = start; place; place = place.parent === place ? null : place.parent) {
    try {
      if ("API" in place && "LMSInitialize" in (place.API as object)) return place as Player;
    } catch {
      continue; // it belongs to another site
    }
  }
}

export function thePlayer(): Player | undefined {
  return findPlayer(globalThis.window) ?? findPlayer(globalThis.top?.opener ?? null);
}

/** The calls of SCORM 1.2, with what it takes to be sure that a value has reached Moodle. */
export class Lms {
  #api: Api;

  private constructor(private player: Player) {
    this.#api = player.API;
  }

  static find(): Lms | undefined {
    const player = thePlayer();
    return player && succeeds(() => player.API.LMSInitialize("")) ? new Lms(player) : undefined;
  }

  get(name: string): string {
    return String(this.#api.LMSGetValue(name) ?? "");
  }

  /** Return the length of a list, such as `cmi.objectives`. */
  count(name: string): number {
    return Number(this.get(`${name}._count`)) || 0;
  }

  set(name: string, value: string): boolean {
    return succeeds(() => this.#api.LMSSetValue(name, value));
  }

  /** Set a text and read it back: some platforms cut a long one, rather than refuse it. */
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
   * Tell whether the platform's server answers at all.
   *
   * Moodle says that a commit has succeeded even when its server is out of reach. So the player's
   * window asks that server for its icon, which this page may not do.
   */
  async isReachable(): Promise<boolean> {
    if (!navigator.onLine) return false;
    if (Object.is(this.player, globalThis)) return true;
    try {
      const signal = AbortSignal.timeout(SERVER_TIMEOUT);
      const request = { method: "HEAD", cache: "no-store", mode: "no-cors", signal } as const;
      return (await this.player.fetch("/favicon.ico", request)).status < 500;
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
