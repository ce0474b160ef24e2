// What the service sends, as far as the scripts use it. It is read only by the type checker.

type Side = "away" | "home";
type Seat = Side | "owner" | "spectator";
type Role = "offense" | "defense";
type Child = Node | string | number | false | null | undefined | Child[];

interface Answer<T = any> { ok: boolean; status: number; data: T & { detail: string; links?: Record<string, string> } }
interface Said { tone: string; text: string }
interface Key { label: string; meaning: string; line: string; open: boolean; by: Role | null; keys: Key[]; fielder: number; unusual: boolean }
interface Keypad { results: Key[]; in_play: Key[]; others: Key[]; checks: Key[]; advances: Record<string, Key[]>; batter: Key[] }
interface Pad { keys: Keypad; fielders: Record<string, string>; bases: (string | null)[]; batter: string }
interface Die { name: string; color: string; faces: number[]; joined: boolean }
interface Choice { line: string; meaning: string; odds: string; outcomes: string[]; worth: string; best: boolean }
interface Wanted { side: Side; name: string; player: string; scale: string; meaning: string; usual: string[]; keyboard: string }
interface Code { line: string; label: string }
interface Asked { so_far: string[]; side: Side; text: string; working: string[]; choices: Choice[]; dice: Die[]; ratings: Wanted[]; codes: Code[] | null }
interface Told { number: string; text: string; dice: string; why: string[] }
interface Change { line: string; label: string; likely: { name: string; about: string }[]; vacant: boolean; position: string }
interface InTheGame { name: string; position: string; slot: number }
interface Team { name: string; innings: (number | null)[]; totals: Record<string, number>; players: string[]; changes: Change[]; lineup: InTheGame[] }
interface Man { player: string; name: string; position: string; ratings: Record<string, string> }
interface Grid { side: Side; team: string; columns: Record<string, string>; keyboards: Record<string, string>; men: Man[] }
interface Advice { choice: string; odds: string; worth: string; gain: number | null }
interface Matchup { bats: string; throws: string; on_deck: string; on_deck_bats: string; pitching_line: string; tiring_point: number | null }

interface Page {
  version: number; rules: string; status: string; score: string; final: boolean; play: number; inning: number; outs: number;
  batting: Side; sides: Record<Role, Side>; teams: Record<Side, Team>; bases: (string | null)[]; runners: string;
  fielders: Record<string, string>; batter: string; season_line: string; slot: number; pitcher: string | null;
  batters_faced: number; matchup: Matchup; ratings: Grid[]; notes: string[]; latest: Told[]; recent: Told[];
  last_line: string; card_dice: string[] | null; vacant: string[]; asked: Asked | null; at_bat: Asked | null;
  keys: Keypad | null; request: { side: Side; line: string; words: string } | null; corrected: string; answered: string;
  advice: Advice[]; suggestion: { side: Side; text: string; line: string } | null; turn: { side: Side; to: string } | null;
  batters: { play: string; name: string; inning: string }[]; imported: boolean;
}

/** Enters a line: at the version that it was tried in, or else at the one on the screen. */
type Send = (line: string, version?: number) => Promise<boolean>;
interface Table { page: Page; seat: Seat; send: Send; substitute: () => void }
/** Puts a view where the keys are. `back` is what the browser's Back then does. */
type Show = (view: Child, how?: { focus?: string; back?: () => void }) => void;

interface Changeable { title: string; was: string; line: string; dice: Die[]; shown: number[]; choices: string[] }
interface Mendable { play: string; text: string; pad: Pad; answers: Changeable[] }
interface Trial { line: string; version: number; said: string[]; consent: string; problem: string; asked: Asked | null; pad: Pad | null; ways: Record<string, string> }
interface Outcome {
  job: string; ended: boolean; doing: string; share: number | null; ok: boolean; summary: string; notices: string[];
  report: string; links: Record<string, string>; download: string | null;
}
