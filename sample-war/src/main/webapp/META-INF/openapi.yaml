openapi: 3.0.3
info:
  title: Dish stock
  version: "1"
  description: The cdi-lock sample. Bodies are JSON of at most 16,384 bytes.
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
      parameters: [{$ref: "#/components/parameters/id"}]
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
components:
  parameters:
    id:
      name: id
      in: path
      required: true
      schema: {type: integer, format: int64, minimum: 1, maximum: 9007199254740991}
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
      description: The body is refused; detail says why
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
    TryAgain:
      description: A lock is busy, lost or unavailable, or the cache is down. Nothing is changed
      headers:
        Retry-After:
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
