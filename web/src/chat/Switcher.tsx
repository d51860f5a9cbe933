import { Check, ChevronDown, SquarePen } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { newId } from "../api/client";
import { useBoard, useBoardState } from "../board/context";
import { useT } from "../i18n";
import { Button } from "../ui/Button";

export function Switcher({ id, children }: { id: string; children: ReactNode }) {
  const { chat: t } = useT();
  const { canvasId } = useBoard();
  const [, navigate] = useLocation();
  const all = useBoardState((state) =>
    Object.values(state.conversations).sort((a, b) => b.created_at.localeCompare(a.created_at)),
  );
  const open = (conversationId: string) => navigate(`/canvas/${canvasId}/chat/${conversationId}`);
  return (
    <header className="flex h-12 shrink-0 items-center border-b px-2">
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger
          title={t.conversations}
          disabled={!all.length}
          className="group mr-auto flex h-8 min-w-0 items-center gap-1 rounded-lg px-2 font-medium enabled:hover:bg-wash"
        >
          <span className="truncate">{all.find((each) => each.id === id)?.title || t.untitled}</span>
          <ChevronDown className="text-muted group-disabled:hidden" />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content align="start" sideOffset={4} className="panel z-20 max-h-96 w-80 overflow-y-auto p-1">
            <DropdownMenu.RadioGroup value={id} onValueChange={open}>
              {all.map((each) => (
                <DropdownMenu.RadioItem key={each.id} value={each.id} className="menu-item">
                  <span className="flex-1 truncate">{each.title || t.untitled}</span>
                  {each.open_card_id && <span className="text-xs text-go">{t.waiting}</span>}
                  <DropdownMenu.ItemIndicator>
                    <Check />
                  </DropdownMenu.ItemIndicator>
                </DropdownMenu.RadioItem>
              ))}
            </DropdownMenu.RadioGroup>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      {children}
      <Button tone="quiet" onClick={() => open(newId())}>
        <SquarePen /> {t.new}
      </Button>
    </header>
  );
}
