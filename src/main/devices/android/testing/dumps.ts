/** A window's block as Android prints it at an API level. */
function block(api, index, window) {
  const { id, title, app, activity, task = 6, type = 'BASE_APPLICATION', frame, visible = true, extra = [] } = window;
  const edges = frame ?? '[0,0][1080,2400]';
  const numbers = {
    BASE_APPLICATION: 1,
    STATUS_BAR: 2000,
    TOAST: 2005,
    APPLICATION_ABOVE_SUB_PANEL: 1005,
    INPUT_METHOD: 2011,
    APPLICATION_OVERLAY: 2038,
  };
  const record = `ActivityRecord{9a u0 ${app}/${activity} t${task}}`;
  return [
    `  Window #${index} Window{${id} u0 ${title}}:`,
    '    mDisplayId=0 mSession=Session{1 2:u0a3}',
    `    mOwnerUid=10123 showForAllUsers=false package=${app} appop=NONE`,
    api < 28
      ? `    mAttrs=WM.LayoutParams{(0,0)(fillxfill) sim=#10 ty=${numbers[type]} fl=#81810100}`
      : `    mAttrs={(0,0)(fillxfill) sim={adjust=pan} ty=${type} fmt=TRANSLUCENT\n      fl=LAYOUT_IN_SCREEN}`,
    (api === 32 || api === 33) && '      paramsForRotation={(0,0)(fillx63)\n  fl=NOT_FOCUSABLE\n  bhv=DEFAULT}',
    activity &&
      (api < 30 ? `    mAppToken=AppWindowToken{1 token=Token{2 ${record}}}` : `    mActivityRecord=${record}`),
    ...extra.map((line) => `    ${line}`),
    api < 33 ? `    mFrame=${edges} last=${edges}` : `    Frames: parent=[0,0][9,9] display=[0,0][9,9] frame=${edges}`,
    `    WindowStateAnimator{77 ${title}}:`,
    api < 28 ? `      Surface: shown=${visible} layer=1` : `    isVisible=${visible}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** `dumpsys window windows` and `dumpsys window displays`, for windows from front to back. */
export function dumpsOf(api, windows, focus, rotation = 0) {
  const front = windows.find((window) => window.activity);
  const record =
    front && `ActivityRecord{9a u0 ${front.app}/${front.activity}${api === 33 ? '}' : ''} t${front.task ?? 6}}`;
  const focusLines = [
    `  mCurrentFocus=${focus ? `Window{${focus.id} u0 ${focus.title}}` : 'null'}`,
    `  mFocusedApp=${(record && api < 30 ? `AppWindowToken{1 token=Token{2 ${record}}}` : record) ?? 'null'}`,
    ...(api === 29 ? [] : [`  mRotation=${rotation} mAltOrientation=false`]),
  ];
  return {
    windows: [
      'WINDOW MANAGER WINDOWS (dumpsys window windows)',
      ...windows.map((window, index) => block(api, index, window)),
      '',
      '  mGlobalConfiguration={1.0}',
      ...(api < 29 ? focusLines : []),
      ...(api === 29 ? [`  mDisplayFrozen=false windows=0 client=false apps=0  mRotation=${rotation}`] : []),
    ].join('\n'),
    displays: [
      'WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)',
      '  Display: mDisplayId=7',
      '    init=400x400 160dpi cur=400x400 app=400x400',
      ...(api < 29 ? [] : ['  mCurrentFocus=Window{ff u0 other display}']),
      '  Display: mDisplayId=0 (organized)',
      '    init=1440x3200 560dpi base=1080x2400 420dpi cur=1080x2400 app=1080x2337',
      ...(api < 29 ? [] : focusLines),
      ...(api === 29 && record ? ['  DisplayPolicy', `    mFocusedApp=Token{2 ${record}}`] : []),
    ].join('\n'),
  };
}
