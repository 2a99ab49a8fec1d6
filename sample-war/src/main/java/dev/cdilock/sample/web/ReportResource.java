package dev.cdilock.sample.web;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cdilock.sample.report.SalesReports;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.List;

@Path("reports")
@Produces(APPLICATION_JSON)
@ApplicationScoped
public class ReportResource {
    @Inject
    SalesReports reports;

    @GET
    public List<SalesReports.Run> reports() {
        return reports.recent();
    }
}
