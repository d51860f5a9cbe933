import { expect, test } from "vitest";
import { shorten, wrap } from "./lines";

const measure = (piece: string) => piece.length;
const lines = (text: string, most = 9) => wrap(text, 6, most, measure).map((line) => line.text);

test("words stay whole, and Chinese breaks anywhere", () => {
  expect(lines("warm light\n\n清晨的港口有薄雾")).toEqual(["warm ", "light", "", "清晨的港口有", "薄雾"]);
  expect(lines("warm light", 1)).toEqual(["warm "]);
});

test("a title is cut to its room", () => {
  expect([shorten("harbour", 7, measure), shorten("harbour", 5, measure)]).toEqual(["harbour", "harb…"]);
});
