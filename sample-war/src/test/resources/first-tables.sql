-- The tables of the sample's first release, commit ba8f7d0, after two orders. It kept a token in each dish.

CREATE TABLE dish (
  id    BIGINT PRIMARY KEY,
  name  VARCHAR(100) NOT NULL,
  stock INTEGER NOT NULL,
  loads BIGINT DEFAULT 0 NOT NULL,
  fence BIGINT DEFAULT 0 NOT NULL
);

CREATE SEQUENCE sale_id START WITH 50 INCREMENT BY 50;

CREATE TABLE sale (
  id       BIGINT PRIMARY KEY,
  dish_id  BIGINT NOT NULL REFERENCES dish (id),
  quantity INTEGER NOT NULL
);

CREATE INDEX sale_by_dish ON sale (dish_id);

CREATE TABLE report (
  taken_at BIGINT PRIMARY KEY,
  node     VARCHAR(100) NOT NULL,
  sold     BIGINT NOT NULL
);

INSERT INTO dish VALUES (1, 'Kung pao chicken', 50, 0, 0), (700, '麻婆豆腐', 30, 1, 1841375053589168128);

SELECT nextval('sale_id');
INSERT INTO sale VALUES (1, 700, 2), (2, 700, 3);
