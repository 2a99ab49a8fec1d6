package dev.cdilock.lab.containers.apps.jmx;

import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.lang.management.ManagementFactory;
import java.util.SortedSet;
import java.util.TreeSet;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Uses the library's MBeans as a JMX console would, so that no server needs a JMX port. */
@RequestScoped
@Path("jmx")
public class JmxResource {
    private static final String STRING = String.class.getName();

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @POST
    @Path("count")
    public String count() throws JMException {
        return String.valueOf(names().size());
    }

    @POST
    @Path("find/{name}")
    public String find(@PathParam("name") String name) throws JMException {
        return String.valueOf(server.invoke(names().first(), "find", new Object[] {name}, new String[] {STRING}));
    }

    @POST
    @Path("force-release/{name}/{token}")
    public String forceRelease(@PathParam("name") String name, @PathParam("token") String token) throws JMException {
        return String.valueOf(server.invoke(
                names().first(), "forceRelease", new Object[] {name, token}, new String[] {STRING, STRING}));
    }

    private SortedSet<ObjectName> names() throws JMException {
        return new TreeSet<>(server.queryNames(new ObjectName("dev.cdilock:type=Locks,*"), null));
    }
}
