import { route } from "@/lib/server/route";
import { createPasswordReset } from "@/lib/services/accounts/password-resets";

export const POST = route(createPasswordReset);
