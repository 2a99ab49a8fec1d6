package dev.cdilock.lab.containers.apps.fence;

import dev.cdilock.Locked;
import jakarta.annotation.Resource;
import jakarta.ejb.EJBContext;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import jakarta.transaction.UserTransaction;
import java.util.concurrent.Callable;
import javax.naming.InitialContext;

@Stateless
@TransactionManagement(TransactionManagementType.BEAN)
public class ByHandEjb {
    @Resource
    UserTransaction transaction;

    @Locked(value = "till:{id}", lease = "10m")
    public int guarded(String id, Callable<Integer> work) throws Exception {
        transaction.begin();
        int result = work.call();
        transaction.commit();
        return result;
    }

    @Locked(value = "till:{id}", lease = "10m", guardsDatabase = false)
    public int unguarded(String id, Callable<Integer> work) throws Exception {
        return ByHand.on(transaction, work);
    }

    @SuppressWarnings("BanJNDI") // The name is a constant. Quarkus could not inject the context.
    public int onItsContext(Callable<Integer> work) throws Exception {
        return ByHand.on(
                InitialContext.<EJBContext>doLookup("java:comp/EJBContext").getUserTransaction(), work);
    }
}
