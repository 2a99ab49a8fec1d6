openapi: 3.0.3
info:
  title: Dish stock
  version: "1"
  description: The cdi-lock sample. Bodies are JSON of at most 16,384 bytes.
tags:
  - name: demo
    description: The machinery of the page. These routes may change with it.
paths:
  /api/dishes:
    get:
      summary: The menu, from the database
      responses:
        "200":
          description: Every dish, by id
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Dish"}}
  /api/dishes/{id}:
    get:
      summary: One dish, from the database
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200": {$ref: "#/components/responses/Dish"}
        "404": {$ref: "#/components/responses/UnknownDish"}
    put:
      summary: Create a dish (201), or replace its name and stock (200)
      parameters: [{$ref: "#/components/parameters/id"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name, stock]
              properties:
                name: {type: string, minLength: 1, maxLength: 100}
                stock: {type: integer, format: int32, minimum: 0}
      responses:
        "200": {$ref: "#/components/responses/Dish"}
        "201": {$ref: "#/components/responses/Dish"}
        "400": {$ref: "#/components/responses/BadBody"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/dishes/{id}/stock:
    get:
      summary: The stock, from the cache if it is there
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: The stock and where it was read
          content:
            application/json:
              schema:
                type: object
                properties:
                  dishId: {type: integer, format: int64}
                  stock: {type: integer}
                  source: {type: string, enum: [cache, database]}
        "404": {$ref: "#/components/responses/UnknownDish"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/dishes/{id}/orders:
    post:
      summary: Order one dish
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/key"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [quantity]
              properties:
                quantity: {type: integer, minimum: 1, maximum: 1000}
      responses:
        "201":
          description: Sold
          content:
            application/json:
              schema:
                type: object
                properties:
                  orderId: {type: integer, format: int64}
                  remaining: {type: integer}
        "400": {$ref: "#/components/responses/BadBody"}
        "404": {$ref: "#/components/responses/UnknownDish"}
        "409": {$ref: "#/components/responses/TooFewLeft"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/dishes/{id}/deliveries:
    post:
      summary: Add a supplier's delivery to the stock, once for each dish and note within seven days
      parameters: [{$ref: "#/components/parameters/id"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [note, quantity]
              properties:
                note: {type: string, pattern: "^[!-~]{1,100}$", description: The number of the delivery note}
                quantity: {type: integer, minimum: 1, maximum: 1000}
      responses:
        "200": {$ref: "#/components/responses/Received"}
        "400": {$ref: "#/components/responses/BadBody"}
        "404": {$ref: "#/components/responses/UnknownDish"}
        "409": {$ref: "#/components/responses/NoRoom"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/dishes/{id}/cache:
    delete:
      summary: Drop the cached stock
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "204": {description: The next read of the stock is a miss}
        "404": {$ref: "#/components/responses/UnknownDish"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/dishes/{id}/loads:
    get:
      summary: How often the stock was loaded from the database
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200":
          description: The count, over all nodes
          content:
            application/json:
              schema:
                type: object
                properties:
                  dishId: {type: integer, format: int64}
                  loads: {type: integer, format: int64}
        "404": {$ref: "#/components/responses/UnknownDish"}
  /api/orders:
    post:
      summary: Order several dishes, all or nothing
      parameters: [{$ref: "#/components/parameters/key"}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [lines]
              properties:
                lines:
                  type: array
                  minItems: 1
                  maxItems: 50
                  items:
                    type: object
                    required: [dishId, quantity]
                    properties:
                      dishId: {type: integer, format: int64}
                      quantity: {type: integer, minimum: 1, maximum: 1000}
      responses:
        "201":
          description: Every line is sold
          content:
            application/json:
              schema:
                type: object
                properties:
                  lines:
                    type: array
                    items:
                      type: object
                      properties:
                        dishId: {type: integer, format: int64}
                        orderId: {type: integer, format: int64}
                        remaining: {type: integer}
        "400": {$ref: "#/components/responses/BadBody"}
        "404": {$ref: "#/components/responses/UnknownDish"}
        "409": {$ref: "#/components/responses/TooFewLeft"}
        "422": {$ref: "#/components/responses/KeyReused"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/locks:
    get:
      summary: Who holds which lock, on all nodes
      responses:
        "200":
          description: The locks that are held or waited for, by name
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    name: {type: string}
                    waiters: {type: integer}
                    holders:
                      type: array
                      items:
                        type: object
                        properties:
                          node: {type: string}
                          method: {type: string}
                          mode: {type: string, enum: [exclusive, shared, permit, minHold]}
                          token: {type: string}
                          ageMillis: {type: integer, format: int64}
                          remainingMillis: {type: integer, format: int64}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/reports:
    get:
      summary: The last minute's runs of the scheduled job
      responses:
        "200":
          description: Newest first
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  properties:
                    takenAt: {type: string, format: date-time}
                    node: {type: string}
                    sold: {type: integer, format: int64}
  /api/nodes:
    get:
      summary: The URLs of the sample's nodes
      responses:
        "200":
          description: Empty unless run-sample started them
          content:
            application/json:
              schema: {type: array, items: {type: string}}
  /api/demo/pulse:
    get:
      tags: [demo]
      summary: That this node is up, and its latest turns with locks. Times are microseconds since 1970
      parameters:
        - {name: since, in: query, description: The last answer's now, schema: {type: integer, format: int64}}
      responses:
        "200":
          description: The node
          content:
            application/json:
              schema:
                type: object
                properties:
                  name: {type: string}
                  nodes: {type: array, items: {type: string}}
                  faults: {type: boolean, description: Whether the fault routes exist}
                  now: {type: integer, format: int64}
                  holds:
                    type: array
                    items:
                      type: object
                      properties:
                        id: {type: integer, format: int64}
                        names: {type: array, items: {type: string}}
                        from: {type: integer, format: int64}
                        lost: {type: integer, format: int64, description: Absent unless the lease was lost}
                        to: {type: integer, format: int64, description: Absent while it is open}
  /api/demo/dishes:
    post:
      tags: [demo]
      summary: Make a throw-away dish, which has a negative id, is off the menu, and lasts ten minutes
      parameters:
        - {$ref: "#/components/parameters/page"}
        - {name: copyOf, in: query, required: true, description: The dish whose name it takes, schema: {type: integer, format: int64, minimum: 1}}
        - {name: stock, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 1000}}
      responses:
        "201": {$ref: "#/components/responses/Dish"}
        "400": {$ref: "#/components/responses/BadDemo"}
        "403": {$ref: "#/components/responses/NotThePage"}
        "404": {$ref: "#/components/responses/UnknownDish"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/demo/dishes/{id}/{guard}/orders:
    post:
      tags: [demo]
      summary: Have a crowd order one portion each, all at once
      parameters:
        - {$ref: "#/components/parameters/page"}
        - {$ref: "#/components/parameters/demoId"}
        - {$ref: "#/components/parameters/guard"}
        - {$ref: "#/components/parameters/customers"}
      responses:
        "200": {$ref: "#/components/responses/Tally"}
        "400": {$ref: "#/components/responses/BadDemo"}
        "403": {$ref: "#/components/responses/NotThePage"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/demo/dishes/{id}/{guard}/reads:
    post:
      tags: [demo]
      summary: Have a crowd read the stock, all at once
      parameters:
        - {$ref: "#/components/parameters/page"}
        - {$ref: "#/components/parameters/demoId"}
        - {$ref: "#/components/parameters/guard"}
        - {$ref: "#/components/parameters/customers"}
      responses:
        "200": {$ref: "#/components/responses/Tally"}
        "400": {$ref: "#/components/responses/BadDemo"}
        "403": {$ref: "#/components/responses/NotThePage"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/demo/dishes/{id}/deliveries:
    post:
      tags: [demo]
      summary: Add to the stock under the lock alone, so that a copy is added too
      parameters:
        - {$ref: "#/components/parameters/page"}
        - {$ref: "#/components/parameters/demoId"}
        - {name: quantity, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 1000}}
      responses:
        "200": {$ref: "#/components/responses/Received"}
        "400": {$ref: "#/components/responses/BadDemo"}
        "403": {$ref: "#/components/responses/NotThePage"}
        "409": {$ref: "#/components/responses/NoRoom"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/demo/faults/{id}/stall:
    post:
      tags: [demo]
      summary: Order, and hang past the lease before writing
      parameters:
        - {$ref: "#/components/parameters/page"}
        - {$ref: "#/components/parameters/demoId"}
      responses:
        "200": {$ref: "#/components/responses/Attempt"}
        "400": {$ref: "#/components/responses/BadDemo"}
        "403": {$ref: "#/components/responses/NotThePage"}
        "404": {$ref: "#/components/responses/NoFaults"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/demo/faults/{id}/restart:
    post:
      tags: [demo]
      summary: Order, and have Redis restarted before writing
      parameters:
        - {$ref: "#/components/parameters/page"}
        - {$ref: "#/components/parameters/demoId"}
      responses:
        "200": {$ref: "#/components/responses/Attempt"}
        "400": {$ref: "#/components/responses/BadDemo"}
        "403": {$ref: "#/components/responses/NotThePage"}
        "404": {$ref: "#/components/responses/NoFaults"}
        "503": {$ref: "#/components/responses/TryAgain"}
  /api/demo/faults/{id}/rival:
    post:
      tags: [demo]
      summary: Order with no fault
      parameters:
        - {$ref: "#/components/parameters/page"}
        - {$ref: "#/components/parameters/demoId"}
      responses:
        "200": {$ref: "#/components/responses/Attempt"}
        "400": {$ref: "#/components/responses/BadDemo"}
        "403": {$ref: "#/components/responses/NotThePage"}
        "404": {$ref: "#/components/responses/NoFaults"}
        "503": {$ref: "#/components/responses/TryAgain"}
components:
  parameters:
    id:
      name: id
      in: path
      required: true
      schema: {type: integer, format: int64, minimum: 1, maximum: 9007199254740991}
    key:
      name: Idempotency-Key
      in: header
      description: >-
        For a day after a sale, the same order with the same key gets the same answer and sells nothing more.
        An order that was refused leaves its key unused.
      schema: {type: string, pattern: "^[ -~]{1,255}$"}
    page:
      name: Sample-Page
      in: header
      required: true
      description: Any value. Another site's page cannot set it
      schema: {type: string}
    demoId:
      name: id
      in: path
      required: true
      schema: {type: integer, format: int64, maximum: -1}
    guard:
      name: guard
      in: path
      required: true
      schema: {type: string, enum: [locked, unlocked]}
    customers:
      name: customers
      in: query
      required: true
      schema: {type: integer, minimum: 1, maximum: 50}
  schemas:
    Dish:
      type: object
      properties:
        id: {type: integer, format: int64}
        name: {type: string}
        stock: {type: integer}
        sold: {type: integer, format: int64, description: The sum of its order rows}
    Problem:
      type: object
      properties:
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
  responses:
    Dish:
      description: The dish
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Dish"}
    BadBody:
      description: The body or the Idempotency-Key is refused; detail says why
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    UnknownDish:
      description: There is no such dish
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    TooFewLeft:
      description: Too few are left, and nothing is sold
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Received:
      description: The delivery is in the stock
      content:
        application/json:
          schema:
            type: object
            properties:
              added: {type: boolean, description: False if an earlier copy was added}
    NoRoom:
      description: The stock would pass 2,147,483,647, and nothing is added
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    KeyReused:
      description: The Idempotency-Key belongs to a different order, and nothing is sold
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    BadDemo:
      description: A number is out of range, or the dish is not a demonstration's
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotThePage:
      description: Sample-Page is missing, Host is not 127.0.0.1 or localhost, or Origin is another site
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NoFaults:
      description: Faults exist only if run-sample started both Redis and the database
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Tally:
      description: How many customers had each outcome, of sold, soldOut, database, cache, busy, unavailable and failed
      content:
        application/json:
          schema: {type: object, additionalProperties: {type: integer}}
    Attempt:
      description: How the order went. It is refused if it had lost its lease
      content:
        application/json:
          schema:
            type: object
            properties:
              token: {type: string}
              outcome: {type: string, enum: [sold, soldOut, refused]}
    TryAgain:
      description: A lock is busy, lost or unavailable, or the cache is down. Nothing is changed
      headers:
        Retry-After:
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
