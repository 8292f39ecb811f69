version: 2

models:
  - name: deployments
    description: One sensor's record in one logger file.
    config: {diff: false}
    columns:
      - {name: deployment_id, description: What trusted.measurements names it by.}
      - {name: depth_m, description: "The sensor's depth in metres. NULL if none is given, or if the logger measures it."}
