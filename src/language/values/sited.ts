import { InputError } from "../../base/errors.ts";
import { placeOf, type Site } from "../syntax/tree.ts";

/** The error, with the site filled in unless it has one. */
export function sited(error: unknown, site: Site): unknown {
  return error instanceof InputError && error.place.column === undefined ? error.at(placeOf(site)) : error;
}
