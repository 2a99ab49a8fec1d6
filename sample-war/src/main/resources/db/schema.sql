-- For H2 and PostgreSQL. The launcher runs this once before it starts the nodes; a second run changes nothing.

-- No CHECK on the stock: the sample shows what the lock does without one. A real shop would add it.
CREATE TABLE IF NOT EXISTS dish (
  id    BIGINT PRIMARY KEY,
  name  VARCHAR(100) NOT NULL,
  stock INTEGER NOT NULL,
  loads BIGINT DEFAULT 0 NOT NULL
);

CREATE SEQUENCE IF NOT EXISTS sale_id START WITH 50 INCREMENT BY 50;

CREATE TABLE IF NOT EXISTS sale (
  id       BIGINT PRIMARY KEY,
  dish_id  BIGINT NOT NULL REFERENCES dish (id),
  quantity INTEGER NOT NULL
);

CREATE INDEX IF NOT EXISTS sale_by_dish ON sale (dish_id);

CREATE TABLE IF NOT EXISTS report (
  taken_at BIGINT PRIMARY KEY,
  node     VARCHAR(100) NOT NULL,
  sold     BIGINT NOT NULL
);

-- The orders that came with an Idempotency-Key, and what each was told.
CREATE TABLE IF NOT EXISTS keyed_order (
  order_key VARCHAR(255) PRIMARY KEY,
  request   VARCHAR(2000) NOT NULL,
  answer    VARCHAR(4000) NOT NULL,
  sold_at   BIGINT NOT NULL
);

CREATE INDEX IF NOT EXISTS keyed_order_by_age ON keyed_order (sold_at);

-- The page's demonstrations. Each has the dish whose id is the negative of its own.
CREATE SEQUENCE IF NOT EXISTS demo_run_id;

CREATE TABLE IF NOT EXISTS demo_run (
  id         BIGINT PRIMARY KEY,
  started_at BIGINT NOT NULL
);

INSERT INTO dish (id, name, stock)
SELECT * FROM (VALUES
  (1, 'Kung pao chicken', 50),
  (2, 'Mapo tofu', 40),
  (3, 'Pork dumplings', 120),
  (4, 'Dan dan noodles', 30),
  (5, 'Smashed cucumber', 25),
  (6, 'Mango pudding', 8)
) AS menu (id, name, stock)
WHERE NOT EXISTS (SELECT 1 FROM dish);
