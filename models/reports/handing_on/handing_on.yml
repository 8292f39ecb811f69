version: 2

models:
  - name: wide_results
    description: A sample. Exported, it has a column for each parameter, and beside it one for its <, > and doubts.
    config: {diff: false}
    columns:
      - {name: Site, description: The place's code or name.}
      - {name: date*, description: "The day, or as text the month or year."}
      - {name: Time, description: The time of day.}
      - {name: Time zone, description: The time's offset from UTC.}
      - {name: Depth (m), description: The sampling depth.}
      - {name: Relative depth, description: A depth that is no one number.}
      - {name: Sample ID, description: The file's id for the sample.}
      - {name: Sample type, description: "sample, or a kind of quality control."}
      - {name: Replicate, description: Numbers the rows that the columns before it don't tell apart.}
      - {name: results*, description: "Each value, flag and reference value, by its heading."}

  - name: wqx_results
    description: A result, in the columns of WQX Web's template.
    config: {diff: false}
    columns:
      - {name: Project ID, description: &supplied "Empty, unless seeds/submission_details.csv fills it."}
      - {name: Monitoring Location ID, description: The place's code or name.}
      - {name: Activity ID, description: "The sample's id, or one made for it."}
      - {name: Activity Type, description: "A sample, a field measurement, or a kind of quality control."}
      - {name: Activity Media Name, description: What was sampled.}
      - {name: Activity Start Date, description: The day. NULL if only a month or year is known.}
      - {name: Activity Start Time, description: The time of day.}
      - {name: Activity Start Time Zone, description: The time's zone.}
      - {name: Activity Depth/Height Measure, description: The depth.}
      - {name: Activity Depth/Height Unit, description: Metres.}
      - {name: Activity Relative Depth Name, description: "A depth in words, such as Surface."}
      - {name: Sample Collection Method ID, description: *supplied}
      - {name: Sample Collection Method Context, description: *supplied}
      - {name: Sample Collection Equipment Name, description: *supplied}
      - {name: Characteristic Name, description: From seeds/submission_names.csv.}
      - {name: Characteristic Name User Supplied, description: The parameter's name in wqrun.}
      - {name: Method Speciation, description: What the mass is of.}
      - {name: Result Detection Condition, description: Says that it is below or above a limit.}
      - {name: Result Value, description: The value. NULL for a < or >.}
      - {name: Result Unit, description: The value's unit.}
      - {name: Result Measure Qualifier, description: "J for an estimate, and H, B, FQC or SUS for a doubt."}
      - {name: Result Sample Fraction, description: "Dissolved, total or the like."}
      - {name: Result Status ID, description: "Preliminary if it awaits review, and otherwise what you supply."}
      - {name: Result Value Type, description: Actual or Estimated.}
      - {name: Result Analytical Method ID, description: The method.}
      - {name: Result Analytical Method Context, description: *supplied}
      - {name: Result Detection/Quantitation Limit Type, description: The kind of limit.}
      - {name: Result Detection/Quantitation Limit Value, description: The limit.}
      - {name: Result Detection/Quantitation Limit Unit, description: The limit's unit.}
      - {name: Result Comment, description: "Its doubt, reference value, statistic and depth in words."}

  - name: datastream_results
    description: A result, in the columns of DataStream's schema.
    config: {diff: false}
    columns:
      - {name: DatasetName, description: "Unspecified, unless you supply it."}
      - {name: MonitoringLocationID, description: The place's code or name.}
      - {name: MonitoringLocationName, description: The place's name.}
      - {name: MonitoringLocationLatitude, description: Degrees north.}
      - {name: MonitoringLocationLongitude, description: Degrees east.}
      - {name: MonitoringLocationHorizontalCoordinateReferenceSystem, description: "The datum, such as WGS84. UNKWN until you supply it."}
      - {name: MonitoringLocationHorizontalAccuracyMeasure, description: *supplied}
      - {name: MonitoringLocationHorizontalAccuracyUnit, description: *supplied}
      - {name: MonitoringLocationVerticalMeasure, description: *supplied}
      - {name: MonitoringLocationVerticalUnit, description: *supplied}
      - {name: MonitoringLocationVerticalAccuracyMeasure, description: *supplied}
      - {name: MonitoringLocationVerticalAccuracyUnit, description: *supplied}
      - {name: MonitoringLocationVerticalCollectionMethod, description: *supplied}
      - {name: MonitoringLocationVerticalCoordinateReferenceSystem, description: *supplied}
      - {name: MonitoringLocationType, description: From its water type.}
      - {name: WellID, description: *supplied}
      - {name: WellIDContext, description: *supplied}
      - {name: WellUseType, description: *supplied}
      - {name: AquiferCode, description: *supplied}
      - {name: AquiferUnitName, description: *supplied}
      - {name: AquiferType, description: *supplied}
      - {name: AquiferUnitPorosityType, description: *supplied}
      - {name: LithologyType, description: *supplied}
      - {name: BoreholeDepthMeasure, description: *supplied}
      - {name: BoreholeDepthUnit, description: *supplied}
      - {name: WellDepthMeasure, description: *supplied}
      - {name: WellDepthUnit, description: *supplied}
      - {name: WellOpenIntervalTopMeasure, description: *supplied}
      - {name: WellOpenIntervalTopUnit, description: *supplied}
      - {name: WellOpenIntervalBottomMeasure, description: *supplied}
      - {name: WellOpenIntervalBottomUnit, description: *supplied}
      - {name: EventID, description: "The sample's id, or one made for it."}
      - {name: ActivityType, description: "A sample, a field measurement, or a kind of quality control."}
      - {name: ActivityMediaName, description: What was sampled.}
      - {name: ActivityStartDate, description: The day. NULL if only a month or year is known.}
      - {name: ActivityStartTime, description: The time of day.}
      - {name: ActivityStartTimeZone, description: The time's zone.}
      - {name: ActivityEndDate, description: *supplied}
      - {name: ActivityEndTime, description: *supplied}
      - {name: ActivityEndTimeZone, description: *supplied}
      - {name: ActivityDepthHeightMeasure, description: "The depth, as a negative number."}
      - {name: ActivityDepthHeightUnit, description: Metres.}
      - {name: ActivityDepthAltitudeReferencePoint, description: *supplied}
      - {name: ActivityDepthAltitudeReferencePointMeasure, description: *supplied}
      - {name: ActivityDepthAltitudeReferencePointUnit, description: *supplied}
      - {name: SampleCondition, description: *supplied}
      - {name: SampleCollectionEquipmentName, description: *supplied}
      - {name: SampleCollectionMethodName, description: *supplied}
      - {name: SampleCollectionMethodID, description: *supplied}
      - {name: SampleCollectionMethodContext, description: *supplied}
      - {name: CharacteristicName, description: From seeds/submission_names.csv.}
      - {name: MethodSpeciation, description: What the mass is of.}
      - {name: ResultSampleFraction, description: "Dissolved, total or the like."}
      - {name: ResultValue, description: The value. NULL for a < or >.}
      - {name: ResultUnit, description: The value's unit.}
      - {name: ResultValueType, description: Actual or Estimated.}
      - {name: ResultDetectionCondition, description: Says that it is below or above a limit.}
      - {name: ResultDetectionQuantitationLimitMeasure, description: The limit.}
      - {name: ResultDetectionQuantitationLimitUnit, description: The limit's unit.}
      - {name: ResultDetectionQuantitationLimitType, description: The kind of limit.}
      - {name: ResultStatusID, description: Preliminary if it awaits review.}
      - {name: ResultComment, description: "Its doubt, reference value, statistic and depth in words."}
      - {name: ResultAnalyticalMethodID, description: *supplied}
      - {name: ResultAnalyticalMethodContext, description: *supplied}
      - {name: ResultAnalyticalMethodName, description: "The method, or Unspecified."}
      - {name: AnalysisStartDate, description: *supplied}
      - {name: AnalysisStartTime, description: *supplied}
      - {name: AnalysisStartTimeZone, description: *supplied}
      - {name: LaboratoryName, description: "Unspecified for an analysis, unless you supply it."}
      - {name: LaboratorySampleID, description: The file's id for the sample.}

  - name: submission_gaps
    description: Something that reports.wqx_results or reports.datastream_results still lacks.
    config: {diff: false}
    columns:
      - {name: destination, description: wqx or datastream.}
      - {name: column_name, description: "The column at fault, if one is."}
      - {name: is_required, description: Whether an upload is expected to be refused without it.}
      - {name: remedy, description: Where to supply it.}
      - {name: parameters, description: The first few of the parameters that it concerns.}
      - {name: locations, description: The first few of the places that it concerns.}
