// Plain JavaScript, or each start would load Next's compiler to read it.
/** @type {import("next").NextConfig} */
const config = {
  // Left external, these would be reached through symlinks in .next, which `npm pack` drops.
  transpilePackages: ["@prisma/client", "shiki"],
  // `npm run typecheck` does this, so that a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  // Each request costs the browser more than some bytes that two pages do not share.
  experimental: { turbopackChunking: { minChunkSize: 120_000, maxMergeChunkSize: 400_000, requestCost: 200_000 } },
  poweredByHeader: false,
  allowedDevOrigins: ["127.0.0.1"],
  devIndicators: false,
  images: { unoptimized: true },
  redirects: async () => [
    { source: "/", destination: "/experiments", permanent: false },
    { source: "/settings", destination: "/settings/models", permanent: false },
  ],
};

export default config;
