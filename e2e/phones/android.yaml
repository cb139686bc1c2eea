# Opens one page of Settings and comes back, changing nothing.
appId: com.android.settings
---
- launchApp
- scrollUntilVisible:
    element: Battery
    centerElement: true
- tapOn: Battery
- assertVisible: Navigate up
- takeScreenshot: page
- back
- assertNotVisible: Navigate up
- assertVisible: Battery
