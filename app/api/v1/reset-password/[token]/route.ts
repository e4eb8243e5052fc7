import { route } from "@/lib/server/route";
import { getPasswordReset, resetPassword } from "@/lib/services/accounts/password-resets";

export const GET = route(getPasswordReset);
export const POST = route(resetPassword);
