package dev.cdilock.lab.containers.apps.bank;

import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Set;

/** Transactions that read first, and take their locks later. Each that has a scene stops there in between. */
@ApplicationScoped
@Transactional
public class Caller {
    @Inject
    Wallets wallets;

    @Inject
    Teller teller;

    public void depositUnlocked(long id) {
        wallets.deposit(wallets.find(Wallet.class, id));
    }

    public void readThenCall(long id, boolean locked) {
        wallets.find(Wallet.class, id);
        under(locked, id, () -> wallets.deposit(wallets.find(Wallet.class, id)));
    }

    public void passIn(long id, boolean locked) {
        Wallet wallet = wallets.find(Wallet.class, id);
        under(locked, id, () -> wallets.deposit(wallet));
    }

    public void passInFromTheSecondUnit(long id, boolean locked) {
        Wallet wallet = wallets.audited(id);
        under(locked, id, () -> wallets.deposit(wallet));
    }

    public void transferLate(String scene, long from, long to, long cents, boolean locked) {
        wallets.find(Wallet.class, from);
        wallets.find(Wallet.class, to);
        Stage.reach(scene, "read");
        if (locked) {
            teller.transfer(from, to, cents);
        } else {
            wallets.transfer(from, to, cents);
        }
    }

    /** Holds an unchanged invoice with a changed line, a wallet that will go, and a voucher. */
    public void settle(String scene, long id, boolean usesVoucher, boolean locked) {
        Invoice invoice = wallets.find(Invoice.class, id);
        List<Line> lines = invoice.lines();
        Set<String> stamps = invoice.stamps();
        lines.get(0).add(stamps.size());
        invoice.payer().add(0);
        wallets.find(Wallet.class, id + 1);
        Voucher voucher = wallets.find(Voucher.class, id);
        Stage.reach(scene, "read");
        under(locked, id, () -> {
            invoice.addToTotal(lines.stream().mapToLong(line -> line.add(0)).sum());
            invoice.payer().add(1);
            stamps.add("after " + stamps.size());
            if (usesVoucher) {
                voucher.use();
            }
        });
    }

    public void depositInEach(String scene, long from, boolean locked) {
        List<Wallet> all = wallets.from(from);
        Stage.reach(scene, "read");
        for (Wallet wallet : all) {
            under(locked, wallet.id(), () -> wallet.add(1));
        }
    }

    private void under(boolean locked, long id, Runnable work) {
        if (locked) {
            teller.under(id, work);
        } else {
            work.run();
        }
    }
}
