import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  build: {
    outDir: "../src/greenlight/api/page",
    emptyOutDir: true,
    assetsDir: "static",
    // What a canvas needs to paint is one script; the rest loads after it.
    chunkSizeWarningLimit: 800,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  clearScreen: false,
  server: {
    host: "127.0.0.1",
    fs: { allow: [".", "../examples"] },
    proxy: {
      // The server compares Origin with Host, so the browser's Host header must reach it unchanged.
      "^/(api|login|join)": { target: `http://127.0.0.1:${process.env.GREENLIGHT_PORT || 8642}`, changeOrigin: false },
    },
  },
});
