charts:
  - name: sets_by_body_part
    title: Sets by body part
    model: body_part_totals
    order_by: sets desc, body_part
    spec:
      mark: {type: arc, tooltip: true}
      encoding:
        theta: {field: sets, type: quantitative, title: Sets}
        color: {field: body_part, type: nominal, title: Body part}
