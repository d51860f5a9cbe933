import { UserRound } from "lucide-react";
import type { NodeView } from "../../api/schema";
import { useBoardState } from "../../board/context";
import { useT } from "../../i18n";
import { portraitsOf } from "./naming";
import { sizedUrl } from "./Picture";

export function SubjectBody({ node, pixels }: { node: NodeView; pixels: number }) {
  const t = useT();
  const portraits = useBoardState((state) => portraitsOf(node, state.nodes));
  return (
    <div className="flex size-full flex-col">
      <div className="flex min-h-0 flex-1 items-center justify-center">
        {[...new Set(portraits)].map((id) => (
          <img
            key={id}
            src={sizedUrl(id, pixels)}
            alt=""
            draggable={false}
            className="h-full min-w-0 flex-1 object-contain"
          />
        ))}
        {!portraits.length && <UserRound className="size-10 text-rule" />}
      </div>
      <p className={`truncate px-4 text-base/11 ${node.text ? "" : "text-muted"}`}>{node.text || t.subject.kinds}</p>
    </div>
  );
}
