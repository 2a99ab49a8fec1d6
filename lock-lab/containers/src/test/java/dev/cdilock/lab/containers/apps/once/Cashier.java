package dev.cdilock.lab.containers.apps.once;

import dev.cdilock.Once;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.io.IOException;
import java.util.Optional;

@ApplicationScoped
public class Cashier implements Payer {
    @Inject
    Charge charge;

    @Once("payment:{id}")
    @Transactional
    public Optional<Integer> pay(String id, boolean declined) throws IOException {
        return charge.make(id, declined);
    }

    @Override
    @Transactional
    public Optional<Integer> payAsPromised(String id, boolean declined) throws IOException {
        return charge.make(id, declined);
    }

    @Once("mail:{id}")
    public Optional<String> mail(String id, boolean declined) throws IOException {
        Stage.note(id, "body");
        if (declined) {
            throw new IOException("declined");
        }
        return Optional.of("sent");
    }
}
