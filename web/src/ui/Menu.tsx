import type { LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";

type Item = { id?: string; icon: LucideIcon; label: string; act: () => void };

/** Its child is the button that opens it. */
export function Menu({ items, children }: { items: Item[]; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          className="panel z-30 min-w-44 p-1"
          // An item may have opened a field, which keeps the focus.
          onCloseAutoFocus={(event) => document.activeElement instanceof HTMLInputElement && event.preventDefault()}
        >
          {items.map(({ id, icon: Icon, label, act }) => (
            <DropdownMenu.Item key={id ?? label} className="menu-item" onSelect={() => setTimeout(act)}>
              <Icon className="text-muted" /> {label}
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
