CREATE TABLE tenants (
  id text PRIMARY KEY,
  -- Two during a rotation. No two tenants may share one.
  secrets text[] NOT NULL,
  completed_documents integer NOT NULL DEFAULT 0
);

CREATE TABLE documents (
  tenant text REFERENCES tenants,
  id text,
  status text NOT NULL,
  PRIMARY KEY (tenant, id)
);
