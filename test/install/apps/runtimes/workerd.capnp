using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [
    (
      name = "main",
      worker = (
        modules = [(name = "worker.js", esModule = embed "worker.js")],
        compatibilityDate = "DATE",
        compatibilityFlags = ["nodejs_compat"],
      ),
    ),
  ],
  sockets = [(name = "http", http = (), service = "main")],
);
