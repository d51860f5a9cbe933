// Posters are set in Noto, whose full TTFs are too big for git; npm delivers them and the wheel carries them.
import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const packages = join(import.meta.dirname, "node_modules/@expo-google-fonts");
const fonts = join(import.meta.dirname, "../src/greenlight/media/fonts");
const sources = {
  "NotoSans_400Regular.ttf": "noto-sans/400Regular/NotoSans_400Regular.ttf",
  "NotoSans_700Bold.ttf": "noto-sans/700Bold/NotoSans_700Bold.ttf",
  "NotoSans_900Black.ttf": "noto-sans/900Black/NotoSans_900Black.ttf",
  "NotoSans_LICENSE.txt": "noto-sans/LICENSE_FONT",
  "NotoSansSC_400Regular.ttf": "noto-sans-sc/400Regular/NotoSansSC_400Regular.ttf",
  "NotoSansSC_700Bold.ttf": "noto-sans-sc/700Bold/NotoSansSC_700Bold.ttf",
  "NotoSansSC_900Black.ttf": "noto-sans-sc/900Black/NotoSansSC_900Black.ttf",
  "NotoSansSC_LICENSE.txt": "noto-sans-sc/LICENSE_FONT",
  "NotoSerif_700Bold.ttf": "noto-serif/700Bold/NotoSerif_700Bold.ttf",
  "NotoSerif_LICENSE.txt": "noto-serif/LICENSE_FONT",
  "NotoSerifSC_700Bold.ttf": "noto-serif-sc/700Bold/NotoSerifSC_700Bold.ttf",
  "NotoSerifSC_LICENSE.txt": "noto-serif-sc/LICENSE_FONT",
};

mkdirSync(fonts, { recursive: true });
for (const [name, path] of Object.entries(sources)) {
  const source = join(packages, path);
  const target = join(fonts, name);
  // A running server may have the font open, so an identical one is left alone.
  if (!existsSync(target) || !readFileSync(target).equals(readFileSync(source))) copyFileSync(source, target);
}
