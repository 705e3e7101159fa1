import { field, fill, h } from "../lib/dom.js";
import { dialog } from "../lib/notices.js";
import { brand, call, invitation, player, show } from "./session.js";

export const pills = (name, choices, chosen) =>
  h("div.pills", choices.map(([value, label]) => h("label", h("input", { type: "radio", name, value, checked: value === chosen }), h("span", label))));

/** Resolves when there is a player. */
export async function join() {
  const { title, closed, questions } = await call("invitation", undefined, invitation);
  return new Promise((joined) => {
    const name = h("input", { type: "text", required: true, maxlength: 30, autocomplete: "nickname", autofocus: true });
    const problem = h("p.problem", { role: "alert" });
    const enter = (code) => joined((player.code = code));

    async function onsubmit(event) {
      event.preventDefault();
      const background = questions.map((_, at) => new FormData(event.target).get(`question-${at}`) ?? "");
      await call("join", { name: name.value, background }, invitation).then(({ code }) => enter(code), (error) => fill(problem, error.message));
    }

    function comeBack() {
      const code = h("input", { type: "text", required: true, maxlength: 40, placeholder: "XXXX-XXXX-XXXX-XXXX", autocapitalize: "characters", autocomplete: "off" });
      const submit = () => call("lobby", undefined, code.value).then(() => enter(code.value));
      dialog("Welcome back", field("Your code", code, "It is under your name, on the device where you joined."), { submit, verb: "Come back" });
    }

    const question = ({ text, choices }, at) => h("fieldset", h("legend", text), pills(`question-${at}`, choices.map((each) => [each, each])));
    const form = h("form.card", { onsubmit }, field("Your name", name, "The other players will see it."), questions.map(question), problem, h("button.primary", "Join"));
    show("Join", h("div.screen.narrow", brand(), h("h1", title),
      h("p.intro", "A program has read some texts and guessed ", h("mark.narrower", "what"), " is a kind of ", h("mark.broader", "what"), ". Play for five minutes, and help to find its mistakes."),
      closed ? h("p.card", "This campaign has ended.") : form,
      h("p.muted", "Played before? ", h("button.plain", { onclick: comeBack }, "Come back with your code"))));
  });
}
