package dev.cdilock.lab.containers.apps.fence;

import jakarta.ejb.Stateful;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import java.util.concurrent.Callable;

@Stateful
@RequestScoped
@TransactionManagement(TransactionManagementType.BEAN)
public class ByHandStatefulEjb {
    @Inject
    UserTransaction transaction;

    public int call(Callable<Integer> work) throws Exception {
        return ByHand.on(transaction, work);
    }
}
