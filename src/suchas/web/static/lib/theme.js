const root = document.documentElement;
if (localStorage.theme) root.dataset.theme = localStorage.theme;

export function switchTheme() {
  const now = root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = localStorage.theme = now === "dark" ? "light" : "dark";
}
