import { CERNER } from "./cerner";
import { EPIC } from "./epic";
import { STANDARD } from "./standard";

export const MODES = { standard: STANDARD, epic: EPIC, cerner: CERNER };

export type ModeName = keyof typeof MODES;
