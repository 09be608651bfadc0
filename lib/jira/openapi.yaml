# The calls that auto-oncall makes, and the parts of the answers that it reads. `npm run generate` turns this into
# openapi.ts. `x-only` marks what just one deployment has. A test checks all of it against Atlassian's own specs.
openapi: 3.0.3
info: { title: Jira as auto-oncall uses it, version: "1" }
servers:
  - { url: /rest/api/3, description: Cloud }
  - { url: /rest/api/2, description: Data Center }
paths:
  /serverInfo:
    get:
      responses:
        200:
          description: The deployment
          content:
            application/json:
              schema:
                type: object
                properties:
                  deploymentType: { type: string, x-only: cloud }
                  serverTime: { type: string, x-only: cloud }
  /myself:
    get:
      responses:
        200:
          description: The calling account
          content: { application/json: { schema: { $ref: "#/components/schemas/User" } } }
  /user:
    get:
      x-only: cloud
      parameters:
        - { name: accountId, in: query, schema: { type: string } }
      responses:
        200:
          description: An account
          content: { application/json: { schema: { $ref: "#/components/schemas/User" } } }
  /user/search:
    get:
      parameters:
        - { name: query, in: query, schema: { type: string }, x-only: cloud }
        - { name: username, in: query, schema: { type: string }, x-only: datacenter }
      responses:
        200:
          description: The accounts that match
          content: { application/json: { schema: {} } }
  /priority:
    get:
      responses:
        200:
          description: Every priority, the highest first
          content:
            {
              application/json:
                { schema: { type: array, items: { type: object, properties: { name: { type: string } } } } },
            }
  /field:
    get:
      responses:
        200:
          description: Every field
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Field" } } } }
  /project/{projectIdOrKey}:
    get:
      parameters:
        - { name: projectIdOrKey, in: path, required: true, schema: { type: string } }
      responses:
        200:
          description: A project
          content: { application/json: { schema: { $ref: "#/components/schemas/Project" } } }
  /mypermissions:
    get:
      parameters:
        - { name: projectKey, in: query, schema: { type: string } }
        - { name: permissions, in: query, schema: { type: string }, x-only: cloud }
      responses:
        200:
          description: Permissions by name
          content:
            application/json:
              schema:
                type: object
                properties:
                  permissions:
                    type: object
                    additionalProperties: { type: object, properties: { havePermission: { type: boolean } } }
  /search/jql:
    post:
      x-only: cloud
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                jql: { type: string }
                fields: { type: array, items: { type: string } }
                maxResults: { type: integer }
                nextPageToken: { type: string }
                reconcileIssues: { type: array, items: { type: integer } }
      responses:
        200:
          description: A page of issues
          content:
            application/json:
              schema:
                type: object
                properties:
                  issues: { type: array, items: { $ref: "#/components/schemas/Issue" } }
                  nextPageToken: { type: string, nullable: true }
                  isLast: { type: boolean }
  /search:
    post:
      x-only: datacenter
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                jql: { type: string }
                fields: { type: array, items: { type: string } }
                maxResults: { type: integer }
                startAt: { type: integer }
                validateQuery: { type: boolean }
      responses:
        200:
          description: A page of issues
          content:
            application/json:
              schema:
                type: object
                properties:
                  issues: { type: array, items: { $ref: "#/components/schemas/Issue" } }
                  total: { type: integer }
  /jql/parse:
    post:
      x-only: cloud
      parameters:
        - { name: validation, in: query, required: true, schema: { type: string } }
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { queries: { type: array, items: { type: string } } } }
      responses:
        200:
          description: What is wrong with each query
          content:
            application/json:
              schema:
                type: object
                properties:
                  queries:
                    type: array
                    items: { type: object, properties: { errors: { type: array, items: { type: string } } } }
  /issue/{issueIdOrKey}:
    get:
      parameters:
        - $ref: "#/components/parameters/Issue"
        - { name: fields, in: query, schema: { type: string } }
        - $ref: "#/components/parameters/Expand"
        - { name: failFast, in: query, schema: { type: boolean }, x-only: cloud }
      responses:
        200:
          description: An issue
          content: { application/json: { schema: { $ref: "#/components/schemas/Issue" } } }
    put:
      parameters:
        - $ref: "#/components/parameters/Issue"
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                update: { type: object, additionalProperties: true }
                fields: { type: object, additionalProperties: true }
      responses:
        204: { description: Edited }
  /issue/{issueIdOrKey}/comment:
    get:
      parameters:
        - $ref: "#/components/parameters/Issue"
        - $ref: "#/components/parameters/Expand"
        - { name: startAt, in: query, schema: { type: integer } }
        - { name: maxResults, in: query, schema: { type: integer } }
      responses:
        200:
          description: A page of comments
          content:
            application/json:
              schema:
                type: object
                properties:
                  comments: { type: array, items: { $ref: "#/components/schemas/Comment" } }
                  total: { type: integer }
    post:
      parameters: [$ref: "#/components/parameters/Issue", $ref: "#/components/parameters/Expand"]
      requestBody: { $ref: "#/components/requestBodies/Comment" }
      responses: { 201: { $ref: "#/components/responses/Comment" } }
  /issue/{issueIdOrKey}/comment/{id}:
    get:
      parameters: [$ref: "#/components/parameters/Issue", $ref: "#/components/parameters/CommentId"]
      responses: { 200: { $ref: "#/components/responses/Comment" } }
    put:
      parameters:
        - $ref: "#/components/parameters/Issue"
        - $ref: "#/components/parameters/CommentId"
        - $ref: "#/components/parameters/Expand"
        - { name: notifyUsers, in: query, schema: { type: boolean }, x-only: cloud }
      requestBody: { $ref: "#/components/requestBodies/Comment" }
      responses: { 200: { $ref: "#/components/responses/Comment" } }
    delete:
      parameters: [$ref: "#/components/parameters/Issue", $ref: "#/components/parameters/CommentId"]
      responses: { 204: { description: Deleted } }
  /comment/{commentId}/properties/{propertyKey}:
    get:
      parameters:
        - { name: commentId, in: path, required: true, schema: { type: string } }
        - { name: propertyKey, in: path, required: true, schema: { type: string } }
      responses:
        200:
          description: One property
          content: { application/json: { schema: { $ref: "#/components/schemas/Property" } } }
components:
  parameters:
    Issue: { name: issueIdOrKey, in: path, required: true, schema: { type: string } }
    CommentId: { name: id, in: path, required: true, schema: { type: string } }
    Expand: { name: expand, in: query, schema: { type: string } }
  requestBodies:
    Comment:
      content: { application/json: { schema: { $ref: "#/components/schemas/Comment" } } }
  responses:
    Comment:
      description: A comment
      content: { application/json: { schema: { $ref: "#/components/schemas/Comment" } } }
  schemas:
    User:
      type: object
      properties:
        accountId: { type: string, x-only: cloud }
        name: { type: string }
        key: { type: string }
        emailAddress: { type: string }
        displayName: { type: string }
        timeZone: { type: string }
    Project:
      type: object
      properties:
        key: { type: string }
        archived: { type: boolean }
        projectTypeKey: { type: string, x-only: cloud }
        issueTypes: { type: array, items: { type: object, properties: { name: { type: string } } }, x-only: cloud }
        components: { type: array, items: { type: object, properties: { name: { type: string } } }, x-only: cloud }
    Field:
      type: object
      properties:
        id: { type: string }
        name: { type: string }
        schema:
          type: object
          properties: { type: { type: string }, items: { type: string }, custom: { type: string } }
    Issue:
      type: object
      properties: { id: { type: string }, key: { type: string }, fields: { type: object, additionalProperties: true } }
    Property:
      type: object
      properties: { key: { type: string }, value: {} }
    Comment:
      type: object
      properties:
        id: { type: string }
        author: { $ref: "#/components/schemas/User" }
        updateAuthor: { $ref: "#/components/schemas/User" }
        body: { description: ADF on Cloud and wiki markup on Data Center }
        jsdPublic: { type: boolean, x-only: cloud }
        properties: { type: array, items: { $ref: "#/components/schemas/Property" } }
