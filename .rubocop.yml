AllCops:
  TargetRubyVersion: 3.1
  NewCops: enable
  SuggestExtensions: false
  Exclude:
    - "{.git,pkg,target,tmp,vendor}/**/*"
    # RuboCop takes an RPM spec for Ruby.
    - "packaging/rpm/*.spec"

Layout/LineLength:
  Max: 120

Style/StringLiterals:
  EnforcedStyle: double_quotes

Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes

Style/Documentation:
  Exclude:
    - "test/**/*"

# x, y and n are the usual names in numerical code.
Naming/MethodParameterName:
  MinNameLength: 1

Metrics/AbcSize:
  Max: 30
  Exclude:
    - "test/**/*"

Metrics/ParameterLists:
  CountKeywordArgs: false

# CountAsOne keeps a data table or a kernel's source from counting as logic.
Metrics/MethodLength:
  Max: 20
  CountAsOne: [array, hash, heredoc]
  Exclude:
    - "test/**/*"

Metrics/BlockLength:
  CountAsOne: [array, hash, heredoc]
  Exclude:
    - "*.gemspec"
    - "rakelib/*.rake"
    - "test/**/*"

Metrics/ClassLength:
  Max: 150
  CountAsOne: [array, hash, heredoc]
  Exclude:
    - "test/**/*"

Metrics/ModuleLength:
  Max: 150
  CountAsOne: [array, hash, heredoc]
  Exclude:
    - "test/**/*"
