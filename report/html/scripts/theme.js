// The light and the dark theme. The choice is kept in the browser and not in the address, since it is the reader's own.

const THEME_KEY = 'saber-theme';

function restoreTheme() {
  try {
    const theme = localStorage.getItem(THEME_KEY);
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // A sandboxed frame has no storage, so it follows the system.
  }
}

function switchTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = isDark ? 'light' : 'dark';
  try {
    localStorage.setItem(THEME_KEY, root.dataset.theme);
  } catch {
    // Without storage, the choice lasts until the page is left.
  }
}
