import roomhub from "roomhub/vite";
import { defineConfig } from "vite";

// Phaser alone is larger than Vite's usual limit.
export default defineConfig({ plugins: [roomhub()], build: { chunkSizeWarningLimit: 2000 } });
