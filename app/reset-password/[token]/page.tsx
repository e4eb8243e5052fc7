import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ResetPassword } from "@/components/accounts/reset-password";
import { load, type PageProps } from "@/lib/server/page";
import { getPasswordReset } from "@/lib/services/accounts/password-resets";

export const metadata: Metadata = { title: "New password" };

export default async function ResetPasswordPage({ params }: PageProps<"token">): Promise<ReactNode> {
  const { token } = await params;
  return <ResetPassword token={token} {...await load(getPasswordReset, { token })} />;
}
