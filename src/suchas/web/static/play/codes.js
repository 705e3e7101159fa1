// The player's code. The device keeps one for each campaign, and only one that the server has confirmed.

import { copyable, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { call, player } from "./session.js";

const slot = (invitation) => `player ${invitation}`;
export const storedCode = (invitation) => localStorage[slot(invitation)];
const tidy = (code) =>
  code
    .toUpperCase()
    .replace(/[^A-Z0-9]/g, "")
    .replace(/.{4}(?=.)/g, "$&-");

/** Without an invitation, the code may be of any campaign. */
export async function signIn(code, invitation) {
  const found = await call("lobby", undefined, tidy(code));
  if (invitation && found.invitation !== invitation) {
    throw new Error(
      `This code is for another campaign, "${found.title}". To play that one, type it at ${location.origin}/play.`,
    );
  }
  keep(await chosen(code, found), found.invitation);
}

export function keep(code, invitation) {
  localStorage[slot(invitation)] = player.code = tidy(code);
  history.replaceState(history.state, "", `#${invitation}`);
}

/** The new code, or that of the player who has the device, if they want to stay. */
async function chosen(code, { name, invitation }) {
  const old = tidy(storedCode(invitation) ?? code);
  const other = old !== tidy(code) && (await call("lobby", undefined, old).catch(() => null));
  if (other?.invitation !== invitation) return code;
  return new Promise((choose) => {
    const warning = [
      h("p", `This device plays as ${other.name}, and would forget that player's code:`),
      h("p.code", old),
    ];
    dialog(`Play as ${name}?`, warning, { submit: () => choose(code), verb: "Switch" }).addEventListener("close", () =>
      choose(old),
    );
  });
}

export function signOut(invitation) {
  localStorage.removeItem(slot(invitation));
  location.reload();
}

export const codeAndLink = (invitation) => [
  h(
    "p",
    `To come back on any device, type this code at ${location.origin}/play, or open your own link. Keep both to yourself.`,
  ),
  h("p.code", player.code),
  copyable("Your own link", `${location.origin}/play#${invitation}/${player.code}`),
];
