package dev.cdilock.sample.upgrade;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every row of some tables, by the query that reads it. A column that is added later is not part of them. */
record Rows(Map<String, List<String>> byQuery) {
    static Rows of(String jdbcUrl, String... tables) throws SQLException {
        List<String> queries = new ArrayList<>();
        for (String table : tables) {
            List<String> columns = select(
                    jdbcUrl,
                    "select column_name from information_schema.columns where table_schema = 'public'"
                            + " and table_name = '" + table + "' order by ordinal_position");
            queries.add("select row(" + String.join(", ", columns) + ")::text from " + table + " order by id");
        }
        return read(jdbcUrl, queries);
    }

    Rows readAgain(String jdbcUrl) throws SQLException {
        return read(jdbcUrl, byQuery.keySet());
    }

    private static Rows read(String jdbcUrl, Iterable<String> queries) throws SQLException {
        Map<String, List<String>> byQuery = new LinkedHashMap<>();
        for (String query : queries) {
            byQuery.put(query, select(jdbcUrl, query));
        }
        return new Rows(byQuery);
    }

    private static List<String> select(String jdbcUrl, String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection(jdbcUrl);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }
}
