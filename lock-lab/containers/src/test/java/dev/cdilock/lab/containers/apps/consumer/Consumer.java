package dev.cdilock.lab.containers.apps.consumer;

import dev.cdilock.Once;
import dev.cdilock.lab.containers.apps.mailbox.Recipient;
import dev.cdilock.lab.containers.apps.stage.Stage;
import dev.cdilock.lab.containers.apps.totals.Totals;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import java.io.IOException;

@MessageDriven
public class Consumer implements Recipient {
    @Inject
    Totals totals;

    @Override
    @Once("message:{id}")
    public void receive(String id, boolean declined) throws IOException {
        totals.add(id);
        Stage.reach(id, "body");
        if (declined) {
            throw new IOException("declined");
        }
    }
}
