package dev.cdilock.lab.containers.apps.bank;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;

@RequestScoped
@Path("bank/{id}")
public class BankResource {
    @Inject
    Teller teller;

    @Inject
    Caller caller;

    @Inject
    Wallets wallets;

    @PathParam("id")
    long id;

    @QueryParam("scene")
    String scene;

    @QueryParam("locked")
    boolean locked;

    @POST
    @Path("deposit")
    public String deposit() {
        return outcome(() -> {
            if (locked) {
                teller.deposit(id);
            } else {
                caller.depositUnlocked(id);
            }
        });
    }

    @POST
    @Path("readThenCall")
    public String readThenCall() {
        return outcome(() -> caller.readThenCall(id, locked));
    }

    @POST
    @Path("passIn")
    public String passIn() {
        return outcome(() -> caller.passIn(id, locked));
    }

    @POST
    @Path("passInFromTheSecondUnit")
    public String passInFromTheSecondUnit() {
        return outcome(() -> caller.passInFromTheSecondUnit(id, locked));
    }

    @POST
    @Path("transfer/{to}/{cents}")
    public String transfer(@PathParam("to") long to, @PathParam("cents") long cents) {
        return outcome(() -> teller.transfer(id, to, cents));
    }

    @POST
    @Path("transferLate/{to}/{cents}")
    public String transferLate(@PathParam("to") long to, @PathParam("cents") long cents) {
        return outcome(() -> caller.transferLate(scene, id, to, cents, locked));
    }

    @POST
    @Path("settle/{usesVoucher}")
    public String settle(@PathParam("usesVoucher") boolean usesVoucher) {
        return outcome(() -> caller.settle(scene, id, usesVoucher, locked));
    }

    @POST
    @Path("depositInEach")
    public String depositInEach() {
        return outcome(() -> caller.depositInEach(scene, id, locked));
    }

    @POST
    @Path("repeatableRead")
    public String repeatableRead() {
        return outcome(wallets::useRepeatableRead);
    }

    private static String outcome(Runnable call) {
        return Outcome.of(() -> {
            call.run();
            return "done";
        });
    }
}
