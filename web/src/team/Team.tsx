import { Pending } from "../ui/feedback";
import { Invitations } from "./Invitations";
import { Members } from "./Members";
import { useTeam } from "./queries";
import { TeamSpending } from "./TeamSpending";
import { ToSettle } from "./ToSettle";

export function Team() {
  const query = useTeam();
  if (!query.data) return <Pending query={query} />;
  const { members, invitations, to_settle } = query.data;
  const hasMembers = members.length > 1;
  return (
    <>
      {to_settle.length > 0 && <ToSettle jobs={to_settle} members={members} />}
      {hasMembers && <Members members={members} />}
      <Invitations invitations={invitations} />
      {hasMembers && <TeamSpending />}
    </>
  );
}
