pages:
  - name: overview
  - name: location
    needs: location
    picker: locations
  - name: rejected
  - name: review
  - name: ingestion

filters:
  - name: location
    choices: {model: trusted.locations, column: location}
  - name: parameter
    choices: {model: trusted.parameters, column: parameter_code, label: parameter_name}
  - name: from
  - name: to
